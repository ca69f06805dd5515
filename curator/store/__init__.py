"""The database: all SQL, and the state that its rows stand for."""
