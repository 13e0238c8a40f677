"""What is known of English words, as data: frames, word forms and word lists."""
