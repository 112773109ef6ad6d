package sysfs

var ParseBitmap = parseBitmap
