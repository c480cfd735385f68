"""Work that is too heavy for the web process: who asks for it, who does it, and when it stops."""
