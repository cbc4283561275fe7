"""Which runs a submission gets: by `tarealab.grading.rule`, or by `otter` for an Otter zip."""
