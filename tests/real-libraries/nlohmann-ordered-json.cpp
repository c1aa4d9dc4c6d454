// nlohmann's JSON, whose ordered objects are vectors of pairs with a const key.
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

using nlohmann::ordered_json;

int main() {
    ordered_json menu = {{"zuppa", 4.5}, {"pane", {1, 2, {{"caldo", true}}}}, {"acqua", nullptr}};
    ordered_json copy = menu, moved = std::move(copy);
    copy = menu;
    copy["caffe"] = std::map<std::string, int>{{"b", 1}, {"a", 2}};
    copy.erase("zuppa");
    copy.update(ordered_json::parse(R"({"dolce": "torta"})"));
    copy.merge_patch({{"acqua", "frizzante"}});
    copy.erase(copy.begin());
    for (const auto &[key, value] : copy.items()) std::cout << key << '=' << value << '\n';
    nlohmann::json sorted = moved;
    ordered_json back = sorted;
    std::cout << sorted << back << (menu == moved) << (menu < copy) << '\n';
    std::cout << ordered_json::diff(menu, copy) << menu.flatten() << '\n';
    std::cout << ordered_json::from_cbor(ordered_json::to_cbor(menu)) << copy["caffe"].get<std::map<std::string, int>>().size() << '\n';
}
