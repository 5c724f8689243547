"""Run many trials of an experiment, and estimate their mean."""
