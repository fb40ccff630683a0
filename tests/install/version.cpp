// overfly.h from C++: prints the version, and the frames of a small flight.
#include <overfly.h>

#include <iostream>

int main() {
    overfly_source source{};
    source.struct_size = sizeof source;
    source.script = R"({"terrain": {"generate": {"size": 33}}, "steps": [{"yaw": 9, "frames": 4}]})";
    overfly_scene *scene;
    if (overfly_open(&source, &scene, nullptr) != OVERFLY_OK) return 1;
    std::cout << overfly_version() << ' ' << overfly_frame_count(scene) << '\n';
    overfly_close(scene);
}
