# The example. README.md in this folder leads through the settings.
inputs: [config/example]
output: results
