# The built-in device.
