"""Which runs a submission gets: by `tarealab.rule`, or by `otter` for an Otter zip."""
