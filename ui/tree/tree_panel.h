#pragma once

#include <QComboBox>
#include <QStackedWidget>

#include "ui/session/session.h"
#include "ui/tree/colouring.h"

namespace taxo::ui {

class Canvas;
class Segments;
class Sunburst;
class TreeView;

/// The taxonomy as a node-link tree or a sunburst, under a row of choices. It follows the session by itself:
/// the tree, the figures, the selected node, and under Measure::Probability the focused text.
class TreePanel : public QWidget {
    Q_OBJECT
public:
    explicit TreePanel(Session& session, Measure measure = Measure::Probability);

    void setMeasure(Measure measure);
    /// Adds it to the choices in place of the last such one, and shows it.
    void setColouring(Colouring colouring);
    void showSunburst(bool on);
    /// On by default. Off, a click only emits nodeClicked.
    void setClickSelects(bool on) { clickSelects_ = on; }

    /// The one in sight.
    TreeView& view() const;
    Canvas& canvas() const { return *canvas_; }
    Sunburst& sunburst() const { return *sunburst_; }

signals:
    /// By a click or by Enter. Context menus and dragging are signals of the Session.
    void nodeClicked(taxo::NodeId node);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listMeasures();
    void connectView(TreeView* view);
    void recolour();
    void followSelection(const Selection& before);

    Session& session_;
    QComboBox* measures_;
    QComboBox* edges_;
    Segments* shape_;
    QStackedWidget* views_;
    Canvas* canvas_;
    Sunburst* sunburst_;
    Colouring custom_;
    std::weak_ptr<const Taxonomy> customTree_;
    bool clickSelects_ = true;
};

}  // namespace taxo::ui
