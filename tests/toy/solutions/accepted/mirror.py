for _ in range(int(input().split()[0])):
    print(*reversed(input().split()))
