"""The GM's NiceGUI pages: Home, the editor and the Lab."""
