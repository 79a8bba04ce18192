"""Running work in the background, on threads or on RQ workers. `hub.search` has the jobs."""
