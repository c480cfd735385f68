"""What lives on disk: what users made (uploads, workspaces) and what can be made again."""
