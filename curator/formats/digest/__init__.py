"""The finished summaries as an editor prints them: questions and answers under each member."""
