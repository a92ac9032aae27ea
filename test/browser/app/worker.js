import "datadepth/worker";
