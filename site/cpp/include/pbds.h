// Stands for GCC's policy-based containers. A template that only names `tree` can be built.
#pragma once
#pragma GCC system_header

#include <unordered_map>
#include <unordered_set>

namespace __gnu_pbds {

struct null_type {};
struct rb_tree_tag;
struct splay_tree_tag;
template <class...> struct tree_order_statistics_node_update;
template <class, class, class = void, class = void, template <class...> class...> class tree;

template <class _Key, class _Value, class _Hash = std::hash<_Key>>
struct gp_hash_table : std::unordered_map<_Key, _Value, _Hash> {};
template <class _Key, class _Hash>
struct gp_hash_table<_Key, null_type, _Hash> : std::unordered_set<_Key, _Hash> {};
template <class _Key, class _Value, class _Hash = std::hash<_Key>>
using cc_hash_table = gp_hash_table<_Key, _Value, _Hash>;

}  // namespace __gnu_pbds
