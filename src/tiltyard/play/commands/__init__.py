"""Lines as they are typed at a prompt."""
