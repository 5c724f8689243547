"""The least that a Typer program can cost."""

import typer

app = typer.Typer()


@app.command()
def nothing():
    pass


app()
