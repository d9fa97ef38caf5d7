"""The edge at which the command line finds its files on disk, and saves its results."""
