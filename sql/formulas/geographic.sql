-- G over its maximum, from b·Σ log km. The power law's factor a is the same for all of a user's places and cancels.
create macro _fit.geographic(log_g, largest_log_g) as coalesce(exp(log_g - largest_log_g), 0);
