// Strings, streams, vectors, unique_ptr and exceptions cross into jsoncpp, which g++ built.
// flags: -I/usr/include/jsoncpp
// link: -ljsoncpp
#include <iostream>
#include <json/json.h>
#include <memory>
#include <sstream>

int main() {
    std::istringstream text(R"({"shelf": "A long name that leaves the small buffer", "books": [{"pages": 320}, {"pages": 88}]})");
    Json::Value root;
    text >> root;

    for (const std::string& name : root.getMemberNames()) std::cout << name << '\n';
    int pages = 0;
    for (const Json::Value& book : root["books"]) pages += book["pages"].asInt();
    root["pages"] = pages;

    Json::StreamWriterBuilder builder;
    builder["indentation"] = "";
    std::unique_ptr<Json::StreamWriter> writer(builder.newStreamWriter());
    writer->write(root, &std::cout);
    std::cout << '\n';

    try {
        root["shelf"].asInt();
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
    }
}
