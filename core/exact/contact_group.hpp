#pragma once

#include <carom/core/exact/contact_network.hpp>

namespace carom::exact {

/// Balls that touch at one instant, and the laws by which they stop closing.
class ContactGroup : public ContactNetwork {
  public:
    /// Solves the closing contacts together, so that a symmetric scene stays symmetric (Smith, Kaufman,
    /// Vouga, Tamstorf and Grinspun 2012). Contacts that start to close because of it are the next event's.
    void bounce(const World& world, Crowd crowd);

    /// Takes from the velocities just what makes any contact close.
    void block(const World& world);

    /// The same for the balls' accelerations, which then are the members' values.
    void carry(const World& world);

    /// Whether no motion opens the contacts that now close and closes no other. Bouncing then never ends
    /// (Vouga and others 2017). It says no for a large group, and leaves the members' values of no use.
    bool is_locked();

    /// Solving it as a jam has settled nothing, time after time. It is then moved as one body, which always
    /// does.
    bool is_stuck = false;

  private:
    void lift(const World& world);
    bool project_or_weld(double creep);
    template <class Chosen>
    void weld(const Chosen& is_chosen);

    std::vector<double> bounces_;
};

}  // namespace carom::exact
