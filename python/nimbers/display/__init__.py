"""Pictures and the widget. They read positions, and solve nothing. Every module here is private."""
