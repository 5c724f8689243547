"""Telling how text was saved, from its first bytes."""

BYTE_ORDER_MARK = "\ufeff"


def encoding_of(head: bytes) -> str:
    """UTF-16, as PowerShell's `>` writes it, or else UTF-8. Decoding keeps any byte-order mark."""
    if head[:2] == b"\xff\xfe" or (head[1:2] == b"\0" and head[:1] != b"\0"):
        return "utf-16-le"
    if head[:2] == b"\xfe\xff" or (head[:1] == b"\0" and head[1:2] not in b"\0"):
        return "utf-16-be"
    return "utf-8"
