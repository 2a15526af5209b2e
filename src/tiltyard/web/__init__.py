"""The browser front end. It draws what a system describes and holds no rules."""
