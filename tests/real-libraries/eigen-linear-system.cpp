// flags: -isystem /usr/include/eigen3
#include <Eigen/Dense>
#include <iostream>

int main() {
    Eigen::Matrix3d stiffness;
    stiffness << 2, 1, 0, 1, 3, 1, 0, 1, 4;
    Eigen::MatrixXd square = stiffness * stiffness.transpose();
    std::cout << stiffness.inverse() << '\n';
    std::cout << square.llt().solve(Eigen::Vector3d(1, 2, 3)).transpose() << '\n';
    std::cout << Eigen::Vector4f(1, 2, 3, 4).normalized().sum() << ' ' << alignof(Eigen::Vector4f) << '\n';
}
