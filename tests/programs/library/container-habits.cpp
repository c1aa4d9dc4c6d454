// Ways of using the containers that lean on overload resolution, lookup, or what headers bring along.
#include <algorithm>
#include <cstdio>
#include <list>
#include <map>
#include <set>

using namespace std;

// None of these headers declares std::hash or std::exchange.
int hash[2], exchange;

struct Point {
    int x;
    bool operator<(const Point& other) const { return x < other.x; }
    void show() const { printf("%d ", x); }
};

template <> struct std::less<Point> {
    bool operator()(const Point& a, const Point& b) const { return b < a; }
};

struct Pinned {
    int value;
    Pinned(int value) : value(value) {}
    Pinned(Pinned&&) = delete;
};

template class std::list<int>;

void braces() {
    map<int, list<int>> lists{{1, {2, 3}}};
    lists.insert({7, {}});
    lists.insert({{4, {5}}, {6, {}}});
    for (auto position = lists.rbegin(); position != lists.rend(); ++position)
        printf("%d:%zu ", position->first, position->second.size());
    lists = {};
    printf("%d\n", lists.empty() + hash[0] + exchange);
}

void deduction() {
    set numbers{3, 1, 2};
    list copy(numbers.rbegin(), numbers.rend());
    map squares{pair{2, 4}, pair{3, 9}};
    auto longer = [](int a, int b) { return a > b; };
    multiset<int, decltype(longer)> sorted(numbers.begin(), numbers.end(), longer);
    printf("%d %d %d\n", copy.front(), squares[3], *sorted.begin());
}

void old_adaptors() {
    set<Point> points{{1}, {3}, {2}};
    for_each(points.begin(), points.end(), mem_fun_ref(&Point::show));
    int numbers[] = {1, 5, 8, 2};
    printf("%ld\n", count_if(numbers, numbers + 4, not1(bind2nd(greater<int>(), 4))));
}

void in_place_only() {
    map<int, Pinned> pinned;
    pinned.try_emplace(1, 2);
    pinned.emplace(piecewise_construct, forward_as_tuple(3), forward_as_tuple(4));
    auto handle = pinned.extract(1);
    handle.key() = 5;
    pinned.insert(std::move(handle));
    printf("%d %d\n", pinned.begin()->second.value, pinned.at(5).value);
}

int main() {
    braces();
    deduction();
    old_adaptors();
    in_place_only();
}
