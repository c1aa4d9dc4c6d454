// flags: -std=c++23
// not g++: version 12 has no explicit object parameters.
#include <iostream>
#include <string>
#include <utility>
#include <vector>

class Builder {
public:
    template <class Self>
    Self&& header(this Self&& self, std::string h) {
        self.headers_.push_back(std::move(h));
        return std::forward<Self>(self);
    }
    template <class Self>
    auto&& headers(this Self&& self) { return std::forward<Self>(self).headers_; }

    void describe(this const auto& self) {
        std::cout << self.verb() << " with";
        for (const auto& h : self.headers()) std::cout << ' ' << h;
        std::cout << '\n';
    }
    const char* verb() const { return "GET"; }

    const char* state(this Builder&) { return "editable"; }
    const char* state(this const Builder&) { return "frozen"; }
    const char* state(this Builder&&) { return "expiring"; }
protected:
    std::vector<std::string> headers_;
};

class Upload : public Builder {
public:
    Upload& body(this Upload& self, int bytes) { return self.header("length=" + std::to_string(bytes)); }
    const char* verb() const { return "PUT"; }
};

struct Retry {
    int delay;
    Retry doubled(this Retry self) { self.delay *= 2; return self; }
    bool operator==(this Retry a, Retry b) { return a.delay == b.delay; }
};

struct Route {
    std::string segment;
    std::vector<Route> children;
};

void take(const std::vector<std::string>& v) { std::cout << "borrowed " << v.size() << '\n'; }
void take(std::vector<std::string>&& v) { std::cout << "took " << v.size() << '\n'; }

int main() {
    Builder{}.header("accept").header("gzip").describe();
    Upload up;
    up.header("auth").body(512).describe();
    static_cast<Builder&>(up).describe();
    std::cout << up.state() << ' ' << std::as_const(up).state() << ' ' << Upload{}.state() << '\n';
    take(up.headers());
    take(std::move(up).headers());

    Retry first{50};
    Retry (*twice)(Retry) = &Retry::doubled;
    std::cout << first.doubled().doubled().delay << ' ' << first.delay << ' ' << (twice(first) != Retry{100}) << '\n';

    Route site{"", {{"api", {{"users", {}}, {"orders", {{"open", {}}}}}}, {"about", {}}}};
    int leaves = 0;
    auto walk = [&leaves](this const auto& self, const Route& r, const std::string& prefix) -> void {
        std::string path = prefix + r.segment + '/';
        if (r.children.empty()) std::cout << ++leaves << ' ' << path << '\n';
        for (const Route& c : r.children) self(c, path);
    };
    walk(site, "");
    auto backoff = [](this auto self, int n) -> long { return n < 2 ? 1 : self(n - 1) + self(n - 2); };
    std::cout << backoff(15) << '\n';
}
