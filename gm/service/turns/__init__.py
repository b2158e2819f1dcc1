"""Playing a week, taking one back, its deadline, its reports and its verification."""
