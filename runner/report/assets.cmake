# Builds the report page into the runner.
