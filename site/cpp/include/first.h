// What the precompiled header holds.
#include <habits.h>
#include <bits/stdc++.h>
