import locale

locale.setlocale(locale.LC_ALL, "")
print(locale.format_string("%.1f café %d", (1.5, len(input()))))
