"""Running work in the background, on threads or on RQ workers. `hub.index` has the jobs."""
