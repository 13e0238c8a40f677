"""Result JSON as Markdown, LaTeX and plots."""
