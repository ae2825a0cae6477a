"""A question that takes an answer before it shows one."""
