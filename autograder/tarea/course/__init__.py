"""Reads a course folder, and compiles each assignment into what students and judges need."""
