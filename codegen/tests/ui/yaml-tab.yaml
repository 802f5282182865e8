records:
	A: {}
