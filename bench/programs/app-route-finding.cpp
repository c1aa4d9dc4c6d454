// Routes through a road map by A* search: adjacency lists in vectors, a priority queue, and a cost model per traveller.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <queue>
#include <vector>

class Random {
public:
    explicit Random(unsigned long long seed) : state_(seed) {}
    unsigned below(unsigned limit) {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<unsigned>(state_ >> 33) % limit;
    }

private:
    unsigned long long state_;
};

// Volatile, so that the inputs are unknown until run time.
volatile unsigned seed = 4711;

struct Point {
    int x, y;
    Point operator-(const Point& other) const { return {x - other.x, y - other.y}; }
    int blocks() const { return std::abs(x) + std::abs(y); }
};

enum class Surface { Track, Street, Motorway };

struct Road {
    int length, climb;
    Surface surface;
};

template <class Node, class Edge>
class Graph {
public:
    struct Link {
        int target;
        Edge edge;
    };
    void add(const Node& node) {
        nodes_.push_back(node);
        links_.emplace_back();
    }
    void connect(int from, int to, const Edge& edge) { links_[from].push_back({to, edge}); }
    const Node& operator[](int node) const { return nodes_[node]; }
    const std::vector<Link>& linksFrom(int node) const { return links_[node]; }
    int size() const { return static_cast<int>(nodes_.size()); }

private:
    std::vector<Node> nodes_;
    std::vector<std::vector<Link>> links_;
};
using RoadMap = Graph<Point, Road>;

class Traveller {
public:
    virtual ~Traveller() = default;
    virtual bool mayUse(const Road& road) const { return road.surface != Surface::Motorway; }
    virtual int cost(const Road& road) const = 0;
    // Never more than the true cost of covering the distance.
    virtual int estimate(int distance) const = 0;
};
class Walker : public Traveller {
public:
    int cost(const Road& road) const override { return 12 * road.length + std::abs(road.climb); }
    int estimate(int distance) const override { return 12 * distance; }
};
class Cyclist : public Traveller {
public:
    int cost(const Road& road) const override {
        return (road.surface == Surface::Track ? 7 : 4) * road.length + 5 * std::max(road.climb, 0);
    }
    int estimate(int distance) const override { return 4 * distance; }
};
class Driver : public Traveller {
public:
    bool mayUse(const Road& road) const override { return road.surface != Surface::Track; }
    int cost(const Road& road) const override { return (road.surface == Surface::Motorway ? 1 : 3) * road.length; }
    int estimate(int distance) const override { return distance; }
};

struct Route {
    std::vector<int> junctions;
    int cost = 0;
    explicit operator bool() const { return !junctions.empty(); }
};

class Planner {
public:
    explicit Planner(const RoadMap& map) : map_(map) {}

    Route plan(int start, int goal, const Traveller& traveller) {
        visits_.assign(map_.size(), Visit());
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<Candidate>> frontier;
        visits_[start].cost = 0;
        frontier.push({0, start});
        while (!frontier.empty()) {
            int here = frontier.top().junction;
            frontier.pop();
            if (here == goal) return traceBack(goal);
            if (visits_[here].settled) continue;
            visits_[here].settled = true;
            ++settled_;
            for (const auto& [target, road] : map_.linksFrom(here)) {
                if (!traveller.mayUse(road)) continue;
                int cost = visits_[here].cost + traveller.cost(road);
                if (cost >= visits_[target].cost) continue;
                visits_[target].cost = cost;
                visits_[target].previous = here;
                frontier.push({cost + traveller.estimate((map_[goal] - map_[target]).blocks()), target});
            }
        }
        return Route();
    }
    long settled() const { return settled_; }

private:
    struct Visit {
        int cost = std::numeric_limits<int>::max();
        int previous = -1;
        bool settled = false;
    };
    struct Candidate {
        int promise, junction;
        bool operator>(const Candidate& other) const {
            return promise != other.promise ? promise > other.promise : junction > other.junction;
        }
    };

    Route traceBack(int goal) const {
        Route route;
        route.cost = visits_[goal].cost;
        for (int at = goal; at != -1; at = visits_[at].previous) route.junctions.push_back(at);
        std::reverse(route.junctions.begin(), route.junctions.end());
        return route;
    }

    const RoadMap& map_;
    std::vector<Visit> visits_;
    long settled_ = 0;
};

RoadMap survey(int side, Random& random) {
    RoadMap map;
    auto upTo = [&random](unsigned limit) { return static_cast<int>(random.below(limit)); };
    for (int at = 0; at < side * side; ++at) map.add({at % side * 100 + upTo(60), at / side * 100 + upTo(60)});
    auto build = [&](int from, int to, bool trunk) {
        if (!trunk && upTo(10) == 0) return;
        Surface surface = trunk ? Surface::Motorway : upTo(5) == 0 ? Surface::Track : Surface::Street;
        int length = (map[to] - map[from]).blocks() + upTo(40), climb = upTo(41) - 20;
        map.connect(from, to, {length, climb, surface});
        map.connect(to, from, {length, -climb, surface});
    };
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column) {
            int at = row * side + column;
            if (column + 1 < side) build(at, at + 1, row % 16 == 8);
            if (row + 1 < side) build(at, at + side, column % 16 == 8);
        }
    return map;
}

int main() {
    Random random(seed);
    const RoadMap map = survey(100, random);
    std::vector<std::unique_ptr<Traveller>> travellers;
    travellers.push_back(std::make_unique<Walker>());
    travellers.push_back(std::make_unique<Cyclist>());
    travellers.push_back(std::make_unique<Driver>());

    Planner planner(map);
    long found = 0, cost = 0;
    unsigned digest = 0;
    for (int trip = 0; trip < 230; ++trip) {
        int start = random.below(map.size()), goal = random.below(map.size());
        for (const auto& traveller : travellers)
            if (Route route = planner.plan(start, goal, *traveller)) {
                ++found;
                cost += route.cost;
                for (int junction : route.junctions) digest = digest * 31 + junction;
            }
    }
    std::printf("found %ld\ncost %ld\nsettled %ld\ndigest %u\n", found, cost, planner.settled(), digest);
}
