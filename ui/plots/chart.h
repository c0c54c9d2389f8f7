#pragma once

#include <QStringList>

#include <functional>
#include <optional>
#include <vector>

namespace taxo::ui {

/// What a Plot shows.
struct Chart {
    using Interval = std::pair<double, double>;

    struct Axis {
        QString title;
        std::optional<Interval> range;  ///< Without one, that of the points.
        bool whole = false;             ///< Ticks only at whole numbers.
        QStringList names;              ///< Of the places 0, 1, …, which a vertical axis lists from the top.
    };

    struct Point {
        double x = 0;
        double y = 0;
        QString tip;  ///< A point with a tip can be pointed at, by mouse or arrow keys.
        std::function<void()> open;
        std::optional<Interval> spread;  ///< Along x.
    };

    enum class Style { Line, Dots, LineAndDots, Marker, Guide };

    /// Each colour has its own dashes and dots, so that colour is never the only sign.
    struct Series {
        QString name;  ///< Those with a name are in the legend.
        Style style = Style::Line;
        int colour = 0;
        std::vector<Point> points;
    };

    Axis x;
    Axis y;
    std::vector<Series> series;
};

}  // namespace taxo::ui
