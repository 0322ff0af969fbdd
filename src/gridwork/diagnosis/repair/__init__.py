"""Finding the line of a bug by trying small edits of the learner's source.

If a program with one edit passes all the small inputs, that edit's line is where to look.
"""
