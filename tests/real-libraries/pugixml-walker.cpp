// pugixml, which g++ built, calls back through our vtables and writes to our streams.
// link: -lpugixml
#include <iostream>
#include <pugixml.hpp>
#include <sstream>

struct Outline : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override {
        if (node.type() == pugi::node_element) std::cout << std::string(2 * depth(), ' ') << node.name() << '\n';
        return true;
    }
};

int main() {
    std::istringstream text("<farm><barn><cow age='4'>Daisy</cow><cow age='9'>Bella</cow></barn><pond/></farm>");
    pugi::xml_document farm;
    std::cout << farm.load(text).description() << '\n';

    Outline outline;
    farm.traverse(outline);
    for (pugi::xpath_node cow : farm.select_nodes("//cow[@age > 5]")) std::cout << cow.node().path() << ' ' << cow.node().text().get() << '\n';

    pugi::xml_node pond = farm.find_node([](pugi::xml_node node) { return node.name() == std::string("pond"); });
    pond.append_child("duck").append_attribute("weight") = 1.5;
    pond.print(std::cout, " ");

    try {
        farm.select_nodes("//cow[");
    } catch (const pugi::xpath_exception& error) {
        std::cout << error.what() << '\n';
    }
}
