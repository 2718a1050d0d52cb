-- Records the code that built the file's macros and model.
update _data.stamp set built_by = $built_by;
