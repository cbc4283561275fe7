"""What a student receives: checks, plots and the packer. It never imports the engine."""
