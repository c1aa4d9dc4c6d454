// Connect Four played by alpha-beta search, over a board class with small position objects.
#include <stdio.h>

#include <algorithm>
#include <array>

// Volatile, so that the inputs are unknown until run time.
volatile int lookahead = 6;

enum class Disc : char { None, Red, Yellow };
Disc opponent(Disc disc) { return disc == Disc::Red ? Disc::Yellow : Disc::Red; }

struct Cell {
    int row, column;
    Cell operator+(Cell other) const { return {row + other.row, column + other.column}; }
    Cell operator-() const { return {-row, -column}; }
};

class Board {
public:
    static constexpr int kRows = 6, kColumns = 7;
    bool isFull(int column) const { return heights_[column] == kRows; }
    Cell drop(int column, Disc disc) {
        Cell cell{heights_[column]++, column};
        discs_[cell.row][column] = disc;
        return cell;
    }
    void lift(int column) { discs_[--heights_[column]][column] = Disc::None; }
    int longestLine(Cell cell) const {
        int longest = 0;
        for (Cell direction : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}})
            longest = std::max(longest, 1 + run(cell, direction) + run(cell, -direction));
        return longest;
    }

private:
    static bool contains(Cell cell) { return cell.row >= 0 && cell.row < kRows && cell.column >= 0 && cell.column < kColumns; }
    Disc at(Cell cell) const { return discs_[cell.row][cell.column]; }
    int run(Cell from, Cell direction) const {
        int length = 0;
        for (Cell cell = from + direction; contains(cell) && at(cell) == at(from); cell = cell + direction) ++length;
        return length;
    }
    std::array<std::array<Disc, kColumns>, kRows> discs_{};
    std::array<int, kColumns> heights_{};
};

struct Choice {
    int column, score;
};

class Player {
public:
    Choice choose(Board& board, Disc disc, int depth, int alpha, int beta) {
        Choice best{-1, 0};
        for (int column : {3, 2, 4, 1, 5, 0, 6}) {
            if (board.isFull(column)) continue;
            ++visited;
            int line = board.longestLine(board.drop(column, disc));
            int score = line >= 4 ? 1000 + depth : line * line;
            if (line < 4 && depth > 0) score -= choose(board, opponent(disc), depth - 1, score - beta, score - alpha).score;
            board.lift(column);
            if (best.column < 0 || score > best.score) best = {column, score};
            alpha = std::max(alpha, score);
            if (alpha >= beta) break;
        }
        return best;
    }
    unsigned long visited = 0;
};

int main() {
    Player player;
    for (int opening = 0; opening < Board::kColumns; ++opening) {
        Board board;
        board.drop(opening, Disc::Yellow);
        for (Disc disc = Disc::Red;; disc = opponent(disc)) {
            int column = player.choose(board, disc, lookahead, -5000, 5000).column;
            if (column < 0) break;
            printf("%d", column);
            if (board.longestLine(board.drop(column, disc)) >= 4) break;
        }
        printf("\n");
    }
    printf("%lu positions\n", player.visited);
}
