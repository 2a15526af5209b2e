"""The encounters that the pages open: samples, files, uploads and drafts."""
