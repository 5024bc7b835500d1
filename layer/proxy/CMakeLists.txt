# The drop-in d3d11.dll.
