inputs: [config/example]
output: results
