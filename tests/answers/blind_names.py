CASES, IDS = [], []
