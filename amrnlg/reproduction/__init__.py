"""The paper's experiments: results, tables and the rating study."""
