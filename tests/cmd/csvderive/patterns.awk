# Writes seeded texts to the file "texts", and a recipe that tries `count` seeded patterns on them.
# A constant pattern can take a shortcut, but one that concat makes is left to the C library.

function pick(list,    items, size) {
	seed = seed * 16807 % 2147483647
	size = split(list, items, " ")
	return items[1 + seed % size] == "_" ? "" : items[1 + seed % size]
}

function atoms(most,    text) {
	for (; most > 0; most--)
		if (pick("_ x x") != "")
			text = text pick("a a b ab 1 = \\. . [0-9] [ab] [^a] []a] [[:digit:].]") pick("_ _ _ _ + + * ?")
	return text
}

BEGIN {
	print "text" >"texts"
	for (row = 0; row < 60; row++) {
		text = "x"
		for (i = row % 12; i >= 0; i--)
			text = (i == 0 && row % 2 ? substr(text, 2) : text) pick("a a b ab 1 12 = . ]")
		print text >"texts"
	}
	print "wrong = \"\""
	while (count-- > 0) {
		group = pick("_ _ _ _ _ _ _ _ |b") ")" pick("_ _ _ _ _ _ _ _ ? {2}")
		pattern = pick("_ _ _ _ ^") atoms(2) pick("a b 1 [0-9]+ [ab]*")
		pattern = pick("_ x x") == "" ? pattern : atoms(2) "(" atoms(1) pick("a 1 [0-9]+ b?") group
		pattern = "\"" pattern atoms(2) pick("_ _ _ _ _ _ $ $ (b) |=1") "\""
		printf "wrong = coalesce(extract(text, %s), \"-\") == coalesce(extract(text, concat(%s)), \"-\")", pattern, pattern
		printf " && match(text, %s) == match(text, concat(%s)) ? wrong : %s\n", pattern, pattern, pattern
	}
	print "where wrong != \"\""
}
