input()
print("Wrong Board")
