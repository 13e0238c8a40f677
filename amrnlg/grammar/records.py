def word_record(term):
    return []
