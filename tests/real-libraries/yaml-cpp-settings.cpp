// yaml-cpp is half templates and half a library that g++ built; both halves work on the same containers and shared_ptrs.
// link: -lyaml-cpp
#include <iostream>
#include <yaml-cpp/yaml.h>

int main() {
    YAML::Node settings = YAML::Load("{name: kiln, steps: [200, 600, 950], limits: {door: 60, wall: 1100}}");
    std::cout << settings["name"].as<std::string>() << '\n';
    for (int step : settings["steps"].as<std::vector<int>>()) std::cout << step << ' ';
    for (auto [part, limit] : settings["limits"].as<std::map<std::string, double>>()) std::cout << part << '=' << limit << ' ';

    settings["steps"].push_back(20);
    settings["owner"]["room"] = 12;
    std::cout << '\n' << settings << '\n';

    try {
        settings["name"].as<int>();
    } catch (const YAML::Exception& error) {
        std::cout << error.what() << '\n';
    }
}
