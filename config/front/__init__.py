"""What `serve` puts before Django: it waits for slow clients, so that no thread has to."""
