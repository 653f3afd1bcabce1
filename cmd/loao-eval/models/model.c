/* The table of models, in the order of the reports. */
#include "models/model.h"

const struct model models[MODEL_COUNT] = {
    {"mean", "Mean baseline", mean_fit_predict, 1, .is_baseline = true},
    {"ridge", "Ridge", ridge_fit_predict, 1},
    {"lasso", "Lasso", lasso_fit_predict, 1},
    {"forest", "Random Forest", forest_fit_predict, FOREST_PARTS},
    {"boosting", "Gradient Boosting", boosting_fit_predict, 1},
};
