"""What a chapter is made of: fields, conditions, checks, typed input, examples and words."""

from . import chapter, checks, examples, fields, inputs, limits, parts, paths, words
