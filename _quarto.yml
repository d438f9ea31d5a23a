project:
  type: website
  output-dir: _docs
  render: ["*.ipynb", "!checks/"]

website:
  title: strokefusion
  description: Generate, complete and study vector sketches
  page-navigation: true
  navbar:
    search: true
    right:
      - { text: Draw in your browser, href: /demo/index.html }
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - index.ipynb
      - { section: Guide, contents: "guide/*.ipynb" }
      - { section: Representation, contents: "1_representation/*.ipynb" }
      - { section: Stroke embedding, contents: "2_stroke_embedding/*.ipynb" }
      - { section: Diffusion, contents: "3_diffusion/*.ipynb" }
      - { section: Training, contents: "4_training/*.ipynb" }
      - { section: Evaluation, contents: "5_evaluation/*.ipynb" }
      - { section: Beyond the paper, contents: "6_extensions/*.ipynb" }
      - { section: CoSE and Sketch-RNN, contents: "7_cose/*.ipynb" }
      - { section: Appendix, contents: "appendix/*.ipynb" }

execute:
  warning: false

format:
  html:
    theme: default
    toc: true
    tbl-colwidths: false
    html-math-method: mathml
    code-overflow: wrap
    css: site.css
    grid: { sidebar-width: 260px, body-width: 1000px, margin-width: 200px }
